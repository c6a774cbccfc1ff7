"""The rules as data: where each comes from, and the house rules laid over them."""
