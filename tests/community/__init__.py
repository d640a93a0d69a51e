"""A package, so that its site stops when its tests are done."""
