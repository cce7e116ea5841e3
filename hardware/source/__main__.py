from hardware.source.files import FOLDER, make_files

for name, content in make_files().items():
    (FOLDER / name).parent.mkdir(exist_ok=True)
    (FOLDER / name).write_bytes(content)
    print(f"hardware/{name}")
