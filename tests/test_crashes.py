import subprocess
import sys
from pathlib import Path


def test_a_kill_or_a_full_disk_leaves_each_game_and_file_old_or_new():
    command = [sys.executable, "-m", "tests.crashes", "4"]
    ran = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "failed to write" in ran.stdout
