"""The baseline for requests a second: a Flask route that reads its body and does nothing."""

from flask import Flask, request

app = Flask(__name__)


@app.post("/<path:_path>")
def echo(_path: str) -> dict[str, int]:
    return {"bytes": len(request.get_data())}
