"""The settings without which Redis can lose a write that it has acknowledged."""

from collections.abc import Collection, Mapping

REQUIRED = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}
# The arguments of CONFIG GET.
ASKED = (*REQUIRED, "maxmemory")


def durability_problems(shown: Mapping[str, str], vouched: Collection[str]) -> list[str]:
    """Returns what is wrong with the settings that Redis shows, and how to mend each.

    `vouched` names the settings that the operator guarantees. It counts only for those that Redis hides.
    """
    required = dict(REQUIRED)
    if shown.get("maxmemory") == "0":
        # With no limit, nothing is evicted under any policy.
        del required["maxmemory-policy"]
    problems = [
        f"{name} is {shown[name]}: run `CONFIG SET {name} {value}`, and put `{name} {value}` in redis.conf"
        for name, value in required.items()
        if shown.get(name, value) != value
    ]
    hidden = [name for name in required if name not in shown]
    if unvouched := [name for name in hidden if name not in vouched]:
        wanted = ", ".join(f"`{name} {required[name]}`" for name in unvouched)
        problems.append(
            f"CONFIG GET does not show {', '.join(unvouched)}: allow it, or make sure that your provider has "
            f"{wanted}, and set KOZEL_REDIS_VOUCH={','.join(hidden)}"
        )
    return problems
