"""Tables, from opening to the end of their match."""
