"""A customer's rights over their records, and the trail of what staff have done."""
