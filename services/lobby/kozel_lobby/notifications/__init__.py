"""Keeps gateways up to date: notices of changes go to them, and presence and pulses come from them."""
