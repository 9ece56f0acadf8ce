"""Certificates, proxies and credentials. Every server is the test's own, on loopback."""

import base64
import select
import socket
from http.server import BaseHTTPRequestHandler

from backend import Backend, Reply, Server
from harness import needs
from uploading import UploadCase, named

KEY = "k3y-that-must-not-show"


class Tunnel(BaseHTTPRequestHandler):
    """A proxy that leads to one backend, `server.backend`, whatever it is asked for."""

    def do_CONNECT(self):
        self.server.requests.append((self.path, self.headers))
        with socket.create_connection(self.server.backend.server_address) as far:
            self.send_response(200)
            self.end_headers()
            opposite = {far: self.connection, self.connection: far}
            while data := (ready := select.select(opposite, [], [])[0][0]).recv(65536):
                opposite[ready].sendall(data)

    def log_message(self, *_):
        pass


class SecurityCase(UploadCase):
    def setUp(self):
        super().setUp()
        self.events = self.write_steps(3)
        self.grant()


@needs("openssl")
class Certificates(SecurityCase):
    def certify(self, name, holder="IP:127.0.0.1"):
        files = self.dir / f"{name}.pem", self.dir / f"{name}.key"
        self.run_program(
            *["openssl", "req", "-x509", "-nodes", "-subj", f"/CN={name}", "-newkey", "ec"],
            *["-pkeyopt", "ec_paramgen_curve:P-256", "-addext", f"subjectAltName={holder}"],
            *["-out", files[0], "-keyout", files[1]],
        )
        return files

    def test_an_untrusted_certificate_is_refused_until_a_ca_file_names_it(self):
        backend = Backend(self, certificate=self.certify("ours"))
        self.certify("other")
        self.write("junk.pem", "not a certificate")
        for more in [], ["--ca-file", "other.pem"], ["--ca-file", "junk.pem"]:
            self.assertIn("is not trusted", self.upload(backend.url, *more, status=1).stderr)
        self.assertEqual(backend.requests, [])
        self.upload(backend.url, "--ca-file", "ours.pem")
        self.assertEqual(backend.rows, self.events)

    def test_a_trusted_certificate_for_another_name_is_refused(self):
        backend = Backend(self, certificate=self.certify("ours", "DNS:other.invalid"))
        result = self.upload(backend.url, "--ca-file", "ours.pem", status=1)
        self.assertIn("is not trusted", result.stderr)
        self.assertEqual(backend.requests, [])

    def test_a_game_keeps_its_events_from_an_untrusted_server(self):
        backend = Backend(self, certificate=self.certify("ours"))
        (warning,) = self.play("emit step 3", url=backend.url).warnings()
        self.assertIn("is not trusted", warning)
        self.assertEqual(backend.requests, [])
        self.play(url=backend.url, ca_file="ours.pem")
        self.assertEqual(len(named(backend.rows, "step")), 3)

    def test_https_goes_through_a_proxy_that_sees_its_own_password_and_not_the_key(self):
        proxy = Server(self, Tunnel)
        backend = proxy.backend = Backend(self, certificate=self.certify("ours"))
        variables = {
            "https_proxy": proxy.url.replace("//", "//me:pw@"),
            "TELEMETRY_UPLOAD_KEY": KEY,
        }
        self.upload(backend.url, "--ca-file", "ours.pem", env=variables)
        self.play(url=backend.url, ca_file="ours.pem", proxy=variables["https_proxy"], key=KEY)
        self.assertEqual((len(proxy.requests), len(backend.rows)), (2, 4))
        for target, headers in proxy.requests:
            self.assertEqual(f"https://{target}/", backend.url)
            self.assertEqual(base64.b64decode(headers["Proxy-Authorization"][6:]), b"me:pw")
            self.assertNotIn(KEY, str(headers))
        self.assertNotIn("Proxy-Authorization", backend.requests[0].headers)


class Proxies(SecurityCase):
    def test_the_variable_is_followed_unless_no_proxy_or_the_option_says_otherwise(self):
        backend, proxy = Backend(self), Backend(self)
        variables = {"http_proxy": proxy.url}
        self.upload(backend.url, env=variables)
        self.assertEqual([request.path for request in proxy.requests], [backend.url])
        self.upload(backend.url, "--again", "--proxy", "", env=variables)
        self.upload(backend.url, "--again", env=variables | {"no_proxy": "127.0.0.1"})
        self.assertEqual((len(proxy.requests), len(backend.requests)), (1, 2))


class Credentials(SecurityCase):
    def headers_after(self, *more, **options):
        backend = Backend(self)
        self.upload(backend.url, "--again", *more, **options)
        return backend.requests[0].headers

    def test_the_key_comes_from_a_variable_or_a_file_however_it_was_saved(self):
        self.write("key.txt", f"\ufeff{KEY}\r\n")
        for more, variables in [
            ([], {"TELEMETRY_UPLOAD_KEY": KEY}),
            (["--key-variable", "MINE"], {"MINE": KEY, "TELEMETRY_UPLOAD_KEY": "other"}),
            (["--key-file", "key.txt"], {"TELEMETRY_UPLOAD_KEY": "other"}),
        ]:
            headers = self.headers_after(*more, env=variables)
            self.assertEqual(headers.get_all("Authorization"), [f"Bearer {KEY}"])

    def test_the_key_can_go_in_another_header_beside_more_of_them(self):
        more = "--key-header", "X-Api-Key", "--header", "X-Team:  blue"
        headers = self.headers_after(*more, env={"TELEMETRY_UPLOAD_KEY": KEY})
        sent = [headers[name] for name in ("X-Api-Key", "X-Team", "Authorization")]
        self.assertEqual(sent, [KEY, "blue", None])

    def test_no_value_can_start_another_header(self):
        backend = Backend(self)
        for ending in "\r\n", "\n", "\r":
            extra = f"{KEY}{ending}X-Extra: 1"
            self.write("key.txt", extra)
            for url, *more in [
                (backend.url, "--header", f"X-Team: {extra}"),
                (backend.url, "--header", f"X-Team{extra}"),
                (backend.url, "--key-file", "key.txt"),
                (backend.url, "--key-header", extra),
                (f"{backend.url}?key={extra}",),
            ]:
                result = self.upload(url, *more, env={"TELEMETRY_UPLOAD_KEY": "abc"}, status=2)
                self.assertNotIn(KEY, result.stderr)
            (warning,) = self.play(url=backend.url, key=extra).warnings()
            self.assertIn("line break", warning)
        self.assertEqual(backend.requests, [])

    def test_settings_that_cannot_work_are_refused_before_anything_is_sent(self):
        backend = Backend(self)
        self.write("empty.txt", "\n")
        self.write("wide.txt", KEY.encode("utf-16"))
        for url, *more, words in [
            (f"file://{self.dir}/out", "the URL cannot be used"),
            (backend.url, "--key-file", "absent.txt", "absent.txt"),
            (backend.url, "--key-file", "empty.txt", "the file is empty"),
            (backend.url, "--key-file", "wide.txt", "one line of UTF-8"),
            (backend.url, "--key-variable", "ABSENT", "ABSENT is not set"),
            (backend.url, "--ca-file", "absent.pem", "absent.pem"),
            (backend.url, "--header", "content-length: 1", "cannot be changed"),
            (backend.url, "--timeout", "0", "above 0"),
        ]:
            self.assertIn(words, self.upload(url, *more, status=2).stderr)
        self.assertEqual(backend.requests, [])

    def test_a_redirect_is_not_followed_and_delivers_nothing(self):
        elsewhere = Backend(self)
        for status in 301, 302, 303, 307, 308:
            reply = Reply(status, headers={"Location": elsewhere.url})
            backend = Backend(self, lambda _, reply=reply: reply)
            result = self.upload(backend.url, env={"TELEMETRY_UPLOAD_KEY": KEY}, status=1)
            self.assertIn("redirects are not followed", result.stderr)
            self.play("emit step 1", url=backend.url, key=KEY)
        self.assertEqual(elsewhere.requests, [])
        self.assertEqual(len(named(self.stored_events(), "step")), 5)

    def test_no_credential_shows_anywhere_even_when_the_server_repeats_it(self):
        def repeat(request):
            return Reply(401, f"\x1b[2J{request.path} {request.headers['Authorization']}")

        backend = Backend(self, repeat)
        basic = base64.b64encode(f"game:{KEY}".encode()).decode()
        for url, key in [
            (backend.url, KEY),
            (f"{backend.url}?password={KEY}", ""),
            (backend.url.replace("//", f"//game:{KEY}@"), ""),
            (backend.url.replace("//", f"//{KEY}@"), ""),
        ]:
            result = self.upload(url, env={"TELEMETRY_UPLOAD_KEY": key}, status=1)
            game = self.launch(f"-telemetry-url={url}", "-telemetry-journal", key=key)
            self.wait_for(game.warnings)
            self.write("said.txt", result.stdout + result.stderr + game.say("telemetry.Status"))
            game.quit()
            self.assertIn("***", result.stderr)
            for path in filter(lambda path: path.is_file(), self.dir.rglob("*")):
                for secret in KEY, basic[:20], "\x1b":
                    self.assertNotIn(secret.encode(), path.read_bytes(), (url, path))
