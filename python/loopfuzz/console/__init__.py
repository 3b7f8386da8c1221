"""What commands write to the terminal: printable text, and a status line."""
