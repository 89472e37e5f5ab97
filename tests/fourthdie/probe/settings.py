from fourthdie.settings import *  # noqa: F403

ROOT_URLCONF = "tests.fourthdie.probe.urls"
LARGEST_UPLOAD = 3 * 2**20
LARGEST_UPLOAD_BY_ROUTE = {"roomy": 5 * 2**20}
