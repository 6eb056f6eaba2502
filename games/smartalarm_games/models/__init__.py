"""What a ring shows, with no toolkit. Front ends watch the daemon only through these models.

A front end draws a model's attributes and calls its methods. It never reads the socket itself.
"""
