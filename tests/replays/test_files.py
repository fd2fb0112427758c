import platformdirs

from tablelog.service.files.data_folder import data_folder


def test_the_first_releases_folder_is_found_before_the_systems_own(tmp_path, monkeypatch):
    assert data_folder() == tmp_path / "data" / "tablelog"
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.delenv("LOCALAPPDATA", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    on_macos = tmp_path / "Library" / "Application Support" / "tablelog"
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: on_macos)
    assert data_folder() == on_macos
    (tmp_path / ".local" / "share" / "tablelog").mkdir(parents=True)
    assert data_folder() == tmp_path / ".local" / "share" / "tablelog"
