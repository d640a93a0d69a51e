"""Pure: each function changes the Event that it is given, and knows no time but the Event's."""
