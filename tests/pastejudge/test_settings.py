import pytest

from pastejudge.settings import Settings


def test_the_default_store_is_in_the_users_data_folder():
    assert Settings.from_environment({}).store.endswith("pastejudge")


@pytest.mark.parametrize("name", ["AWS_LAMBDA_FUNCTION_NAME", "VERCEL", "K_SERVICE"])
def test_a_disk_that_dies_with_the_instance_is_not_the_default_store(name):
    assert Settings.from_environment({name: "1"}).store is None
    assert (
        Settings.from_environment({name: "1", "PASTEJUDGE_STORE": "s3://b/p"}).store == "s3://b/p"
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [("STORE", "gs://b"), ("STORE_LIMIT_MB", "1GB"), ("LARGE_INPUTS", "0"), ("PROXIES", "yes")],
)
def test_the_error_for_a_bad_setting_names_it(name, value):
    with pytest.raises(ValueError, match=f"PASTEJUDGE_{name}"):
        Settings.from_environment({f"PASTEJUDGE_{name}": value})
