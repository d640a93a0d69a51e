"""The services and methods of the public API."""

from importlib import import_module

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

# The files of protos/kozel/v1 that have services, by which of our services implements them.
_PROTOS = {
    "lobby": """account arrangement call club club_evening fair_play leaderboard lobby meeting moderation
        people picture pool queue roster score_sheet season talk telegram tournament""",
    "rating": "archive progress puzzle rating review",
}

# Each public gRPC service, with the name of its backend. Only these have routes.
PUBLIC_SERVICES: dict[ServiceDescriptor, str] = {
    service: backend
    for backend, protos in _PROTOS.items()
    for proto in protos.split()
    for service in import_module(f"kozel.v1.{proto}_pb2").DESCRIPTOR.services_by_name.values()
}
# Each of their methods, by the full name of its request's type.
PUBLIC_METHODS: dict[str, MethodDescriptor] = {
    method.input_type.full_name: method for service in PUBLIC_SERVICES for method in service.methods
}
