import errno
import resource
import signal

import pytest
import torch

from chinese_nlp_plugin.checkpoints.files import write_checkpoint


@pytest.fixture
def little_room():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 22, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    signal.signal(signal.SIGXFSZ, handler)


def test_a_checkpoint_that_does_not_fit_names_its_file(tmp_path, little_room):
    with pytest.raises(OSError) as caught:
        write_checkpoint({"model": torch.zeros(1 << 21)}, tmp_path / "mean.pt")
    assert (caught.value.errno, caught.value.filename) == (errno.EFBIG, str(tmp_path / "mean.pt"))
    assert not any(tmp_path.iterdir())
