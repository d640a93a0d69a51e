"""What the five services share: settings, logs, telemetry, connections and shutdown."""
