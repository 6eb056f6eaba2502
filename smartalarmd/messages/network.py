"""Why a server could not be used."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "answered": _("The server answered {status}."),
    "its_server_answered": _("its server answered {status}"),
    "not_the_web": _("The server points to something that is not on the web."),
    "into_the_clear": _("The server points from https to plain http, where anyone could read the address."),
    "proxy_refuses": _("the proxy does not let the request through"),
    "tls_broke": _("The secure connection to the server broke."),
    "no_answer": _("no answer"),
    "timed_out": _("The server did not answer in time."),
    "bad_address": _("The address, or the proxy's, cannot be used."),
    "garbled": _("The server's reply was cut off or garbled."),
    "unreachable": _("The server could not be reached ({reason})."),
    "system_refuses": _("the system refuses it"),
    "not_trusted": _("its certificate is not trusted: {flaw}"),
    "no_https": _("it does not speak https"),
}
