import time
from datetime import timedelta

import pytest
import requests

from pastejudge import store
from tests.servers import serving
from tests.support import need

KEY, SECRET = "dummyaccess", "dummysecret123"


def s3_environment(url):
    """Static keys and a loopback endpoint, so that nothing ever looks for a real cloud."""
    return {
        "PASTEJUDGE_STORE": "s3://bucket/pastejudge",
        "AWS_ENDPOINT_URL": url,
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
    }


@pytest.fixture(scope="session")
def minio(tmp_path_factory):
    """The environment for a store in a real S3 server."""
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
            if requests.get(f"{server.url}/minio/health/cluster").ok:
                break
            time.sleep(0.1)
        yield s3_environment(server.url)


@pytest.fixture
def store_at(monkeypatch):
    """Points this process's settings at the S3 server under an address, and gives its store."""

    def store_at(url, timeout=10):
        environment = s3_environment(url)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(store, "S3_TIMEOUT", timedelta(seconds=timeout))
        return store.Bucket(environment["PASTEJUDGE_STORE"])

    return store_at
