"""The dawn: the screen grows light, in silence, before a ring."""
