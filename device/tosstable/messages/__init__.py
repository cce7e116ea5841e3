"""What the table's parts say to each other."""
