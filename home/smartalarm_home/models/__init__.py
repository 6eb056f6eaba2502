"""What the pages show, with no toolkit. A page draws a model and calls its methods."""
