"""What stands between the protos and the code on either side of them."""
