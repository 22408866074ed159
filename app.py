"""The entry points: `app` for a WSGI server, `handler` for AWS Lambda."""

from apig_wsgi import make_lambda_handler

from pastejudge.web import create_app

app = create_app()
# Every body goes as base64, which grows by a third. As JSON text, Chinese names would double.
handler = make_lambda_handler(app, binary_support=True, non_binary_content_type_prefixes=())
