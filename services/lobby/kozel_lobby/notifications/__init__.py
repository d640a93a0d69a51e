"""What gateways exchange with the lobby unasked by players: notices, presence and pulses."""
