from kozel_cli.main import app

app(prog_name="kozel")
