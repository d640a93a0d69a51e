"""The bot's reviews of finished matches."""
