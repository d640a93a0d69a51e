"""An async client of Kozel's public API. It reconnects, retries, and checks every deal by itself."""

from kozel_api.refusal import RefusedError
from kozel_client.client import Client
from kozel_client.deal_check import DealCheck, DealVerdict, DealWarning
from kozel_client.seat import OVERTAKEN, Seat

__all__ = ["OVERTAKEN", "Client", "DealCheck", "DealVerdict", "DealWarning", "RefusedError", "Seat"]
