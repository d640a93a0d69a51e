"""The local stack behind `kozel up`: three stores and five services under one supervisor."""
