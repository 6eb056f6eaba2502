"""The errand's card on paper. The command line and the home window both make it here."""
