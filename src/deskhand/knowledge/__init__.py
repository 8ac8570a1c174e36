"""What a desk knows: its articles, its examples, and the means to search and learn them."""
