"""The referee of Pennies and Dimes."""
