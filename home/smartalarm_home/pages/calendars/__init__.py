"""Following a calendar, and the page of one that is followed."""
