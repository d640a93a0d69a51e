"""Gives a person's Chromium its pushes through DevTools, so that no real push service is used.

The service worker is the real one. What has stand-ins is the subscription, which would contact the browser's
maker, and the permission and the tray of notifications, which the headless shell does not have.
"""

from base64 import urlsafe_b64encode
from typing import NamedTuple

from tests.waiting import eventually

_IN_PAGES = """if (window.ServiceWorkerRegistration) {
  const buffer = (bytes) => new Uint8Array(bytes).buffer;
  const subscription = (made) => made && {
    endpoint: made.endpoint,
    options: { applicationServerKey: buffer(made.pushKey) },
    getKey: (name) => buffer(made[name]),
    unsubscribe: () => standInPush("unsubscribe"),
  };
  PushManager.prototype.getSubscription = () => standInPush("get").then(subscription);
  PushManager.prototype.subscribe = ({ applicationServerKey }) =>
    standInPush("subscribe", [...applicationServerKey]).then(subscription);
  Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
  Notification.requestPermission = async () => {
    if (navigator.userActivation.isActive) localStorage.permission ??= "granted";
    return Notification.permission;
  };
  ServiceWorkerRegistration.prototype.getNotifications = async () =>
    (await standInTray()).map((shown) => ({ ...shown, close: () => standInTray(shown.tag) }));
}"""
_IN_WORKER = """() => {
  self.tray ??= new Map();
  registration.showNotification = async (title, options) => {
    tray.set(options.tag, { title, ...options, close: () => tray.delete(options.tag) });
  };
  registration.getNotifications = async () => [...tray.values()];
}"""
_TRAY = "(closed) => (self.tray?.delete(closed), [...(self.tray?.values() ?? [])])"
# Only a real tap lets a worker focus or open a window, so this returns the address that it would open.
_TAP = """(tag) => new Promise((resolve) => {
  clients.openWindow = async (url) => resolve(url);
  const tap = { notification: tray.get(tag), waitUntil() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), tap));
})"""
_CHANGE = """({ endpoint, p256dh, auth }) => new Promise((resolve) => {
  registration.pushManager.subscribe = async () => ({ endpoint, toJSON: () => ({ keys: { p256dh, auth } }) });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil: resolve }));
})"""


class Shown(NamedTuple):
    title: str
    body: str
    path: str
    topic: str
    silent: bool


class PushDevice:
    def __init__(self, person, service):
        self._person, self._service = person, service
        self._context = person.page.context
        # The browser's subscription, if it has one. It outlives a page, as a real one does.
        self.phone = None

    @classmethod
    async def of(cls, person, service):
        """Call it before the person opens a page. They allow notifications when asked on a tap."""
        device = cls(person, service)
        await device._context.expose_function("standInPush", device._manage)
        await device._context.expose_function("standInTray", device._tray)
        await device._context.add_init_script(_IN_PAGES)
        return device

    async def receive(self):
        """Waits for the next push, hands it to the service worker, and returns the notification.

        `person.page` must be open, but need not be on the site.
        """
        call = await (await eventually(lambda: self.phone)).next_call()
        [worker] = await eventually(lambda: self._context.service_workers)
        await worker.evaluate(_IN_WORKER)
        devtools, registrations = await self._context.new_cdp_session(self._person.page), []
        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.append(event))
        await devtools.send("ServiceWorker.enable")
        [registration, *_] = await eventually(
            lambda: [one for event in registrations for one in event["registrations"]]
        )
        await worker.evaluate("(topic) => tray.delete(topic)", call.topic)
        push = {"origin": registration["scopeURL"], "registrationId": registration["registrationId"]}
        await devtools.send("ServiceWorker.deliverPushMessage", push | {"data": call.payload.decode()})

        async def notification():
            return next((one for one in await self.shown() if one.topic == call.topic), None)

        shown = await eventually(notification)
        await devtools.detach()
        return shown

    async def shown(self):
        return [
            Shown(one["title"], one["body"], one["data"]["path"], one["tag"], one["silent"])
            for one in await self._tray()
        ]

    async def tap(self, shown):
        """Opens in `person.page` what the worker opens for a tap on the notification."""
        [worker] = self._context.service_workers
        await self._person.page.goto(await worker.evaluate(_TAP, shown.topic))

    async def change_subscription(self):
        """Tells the worker that the browser has ended its subscription, and waits while it makes another."""
        self.phone = phone = self._service.new_phone(self.phone.push_key)
        keys = {name: urlsafe_b64encode(getattr(phone.keys, name)) for name in ("p256dh", "auth")}
        made = {name: key.decode().rstrip("=") for name, key in keys.items()}
        [worker] = self._context.service_workers
        await worker.evaluate(_CHANGE, made | {"endpoint": phone.endpoint})

    async def _tray(self, closed=None):
        workers = self._context.service_workers
        return await workers[0].evaluate(_TRAY, closed) if workers else []

    def _manage(self, action, push_key=None):
        if action == "unsubscribe":
            self.phone = None
            return True
        if action == "subscribe" and not self.phone:
            self.phone = self._service.new_phone(bytes(push_key))
        return self.phone and {
            "endpoint": self.phone.endpoint,
            "pushKey": list(self.phone.push_key),
            "p256dh": list(self.phone.keys.p256dh),
            "auth": list(self.phone.keys.auth),
        }
