"""Fixtures for the tests that keep the store in a real S3 server."""

import time
from contextlib import closing
from datetime import timedelta
from http.client import HTTPConnection

import pytest

from pastejudge import store
from tests.servers import serving
from tests.support import need

KEY, SECRET = "dummyaccess", "dummysecret123"


def s3_environment(url):
    """Return static keys and a loopback endpoint, so that nothing looks for a real cloud."""
    return {
        "PASTEJUDGE_STORE": "s3://bucket/pastejudge",
        "AWS_ENDPOINT_URL": url,
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
    }


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    """Start a real S3 server, and give the environment for a store in it."""
    program = need("minio", hint="install minio-server from conda-forge, as .ci/run does")
    folder = tmp_path_factory.mktemp("minio")
    (folder / "data/bucket").mkdir(parents=True)
    command = [
        program,
        "server",
        "--quiet",
        "--address",
        "127.0.0.1:{port}",
        "--certs-dir",
        "certs",
        "data",
    ]
    env = {"MINIO_ROOT_USER": KEY, "MINIO_ROOT_PASSWORD": SECRET}
    env |= dict.fromkeys(["MINIO_UPDATE", "MINIO_BROWSER", "MINIO_CALLHOME_ENABLE"], "off")
    with serving(command, env, cwd=folder) as server:
        for _ in range(300):
            with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
                connection.request("GET", "/minio/health/cluster")
                if connection.getresponse().status == 200:
                    break
            time.sleep(0.1)
        yield s3_environment(server.url)


@pytest.fixture
def store_at(monkeypatch):
    """Give a function that points this process at an S3 server, and returns the store there."""

    def store_at(url, timeout=10):
        environment = s3_environment(url)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(store, "S3_TIMEOUT", timedelta(seconds=timeout))
        return store.Bucket(environment["PASTEJUDGE_STORE"])

    return store_at
