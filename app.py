"""The entry points: `app` for a WSGI server, `handler` for AWS Lambda."""

import gc

# Nearly all that is loaded here lives for ever, so looking for garbage in it only delays the start.
gc.disable()

from apig_wsgi import make_lambda_handler  # noqa: E402

from pastejudge.web import create_app  # noqa: E402

app = create_app()
# Every body goes as base64, which grows by a third. As JSON text, Chinese names would double.
handler = make_lambda_handler(app, binary_support=True, non_binary_content_type_prefixes=())

gc.freeze()
gc.enable()
