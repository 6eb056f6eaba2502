"""The pages. Each folder has its pages, with their model beside them."""
