"""What a domain knows, and the file that it is read from."""
