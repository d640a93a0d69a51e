"""The Ingress, the HTTPRoute, and what the chart refuses to open to the world."""

import json

import pytest

from tests.chart.render import IMAGE, env_of, helm, pod_of, render
from tests.k8s.cluster import CHART

INGRESS = "ingress.enabled=true,ingress.host=kozel.test"
ROUTE = "httpRoute.enabled=true,httpRoute.host=kozel.test,httpRoute.parentRefs[0].name=public"
PROXIES = "gateway.trustedProxies={192.0.2.9}"
SAFE = f"{INGRESS},ingress.tlsSecret=tls,{PROXIES}"


def guards(values):
    env = env_of(render("--set", values)["Deployment"]["gateway"])
    return env["KOZEL_REQUIRE_TRUSTED_PROXY"], env["KOZEL_REQUIRE_HTTPS"]


@pytest.mark.parametrize(
    ("values", "named"),
    [
        (f"{INGRESS},ingress.tlsSecret=tls", ("gateway.trustedProxies", "gateway.allowSharedAddress")),
        (f"{ROUTE},gateway.allowPlainHttp=true", ("gateway.trustedProxies", "gateway.allowSharedAddress")),
        (f"{SAFE},gateway.env.KOZEL_TRUSTED_PROXIES=", ("gateway.trustedProxies",)),
        (f"{INGRESS},gateway.allowSharedAddress=true", ("ingress.tlsSecret", "gateway.allowPlainHttp")),
        (f"{ROUTE},{PROXIES}", ("httpRoute.externalTls", "gateway.allowPlainHttp")),
    ],
)
def test_one_address_and_passwords_in_clear_are_refused_with_what_to_set(values, named):
    done = helm("template", str(CHART), *IMAGE, "--set", values)
    assert (done.returncode, [name for name in named if name not in done.stderr]) == (1, [])


def test_the_gateway_enforces_each_unless_it_is_waived_by_name():
    assert guards(SAFE) == ("true", "true")
    assert guards(f"{INGRESS},ingress.externalTls=true,gateway.allowSharedAddress=true") == ("false", "true")
    assert guards(f"{ROUTE},env.KOZEL_TRUSTED_PROXIES=::1,gateway.allowPlainHttp=true") == ("true", "false")


def test_contour_and_f5_nginx_get_their_annotations_and_the_operators_win():
    ingress = render("--set", rf"{SAFE},ingress.annotations.nginx\.org/client-max-body-size=9m")["Ingress"]
    annotations = ingress["gateway"]["metadata"]["annotations"]
    [path] = ingress["gateway"]["spec"]["rules"][0]["http"]["paths"]
    assert annotations["projectcontour.io/websocket-routes"] == path["path"]
    assert annotations["nginx.org/websocket-services"] == path["backend"]["service"]["name"]
    assert annotations["nginx.org/client-max-body-size"] == "9m"


def test_googles_load_balancer_is_trusted_let_in_and_closes_no_socket():
    google = "gateway.googleLoadBalancer=true,networkPolicy.publicFrom[0].ipBlock.cidr=10.0.0.0/8"
    rendered = render("--set", f"{SAFE},{ROUTE},httpRoute.externalTls=true,{google}")
    config, env = rendered["BackendConfig"]["gateway"], env_of(rendered["Deployment"]["gateway"])
    named = rendered["Service"]["gateway"]["metadata"]["annotations"]["cloud.google.com/backend-config"]
    assert json.loads(named) == {"default": config["metadata"]["name"]}
    policy = rendered["GCPBackendPolicy"]["gateway"]["spec"]
    assert config["spec"]["timeoutSec"] == policy["default"]["timeoutSec"] == 86_400
    assert "timeouts" not in str(rendered["HTTPRoute"])
    assert env["KOZEL_TRUSTED_PROXIES"] == "192.0.2.9,130.211.0.0/22,35.191.0.0/16"
    assert int(env["KOZEL_IDLE_CONNECTION_SECONDS"]) > 600
    assert "35.191.0.0/16" in str(rendered["NetworkPolicy"]["gateway"])


@pytest.mark.parametrize(
    ("args", "url", "has_token"),
    [
        ((), "http://kozel-gateway:80", True),
        (("--set", SAFE), "https://kozel.test", True),
        (("--set", f"{INGRESS},{PROXIES},gateway.allowPlainHttp=true"), "http://kozel.test", False),
    ],
)
def test_helm_test_goes_through_the_public_address_and_sends_no_token_there_in_clear(args, url, has_token):
    pod = render(*args)["Pod"]["test"]
    assert f"--url={url}" in pod_of(pod)["containers"][0]["args"]
    assert ("KOZEL_OPERATOR_TOKEN" in str(pod)) == has_token


def test_helm_test_takes_a_private_authority_and_another_address():
    pod = render("--set", f"{SAFE},test.caSecret=ours,test.url=https://kozel.test:8443")["Pod"]["test"]
    [container], [volume] = pod_of(pod)["containers"], pod_of(pod)["volumes"]
    assert env_of(pod)["SSL_CERT_FILE"] == container["volumeMounts"][0]["mountPath"] + "/ca.crt"
    assert (volume["secret"]["secretName"], container["args"][1]) == ("ours", "--url=https://kozel.test:8443")
