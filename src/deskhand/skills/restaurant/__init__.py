"""The restaurant skill: a menu, a cart in the customer's own words, and orders for the kitchen."""
