"""Making and answering gRPC calls between services."""
