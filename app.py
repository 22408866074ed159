"""The entry points: `app` for a WSGI server, `handler` for AWS Lambda."""

import gc

# Nearly all that is loaded here lives for ever, so garbage collection would only delay the start.
gc.disable()

from apig_wsgi import make_lambda_handler  # noqa: E402

from pastejudge.web import create_app  # noqa: E402

app = create_app()
# Send every body as base64, which adds a third. Lambda's JSON would double the size of Chinese.
handler = make_lambda_handler(app, binary_support=True, non_binary_content_type_prefixes=())

gc.freeze()
gc.enable()
