"""What is said at tables: set phrases and free text. The API calls it talk."""
