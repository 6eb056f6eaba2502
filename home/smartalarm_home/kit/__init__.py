"""Qt's widgets in the games' look, and the few ways in which the pages arrange them."""
