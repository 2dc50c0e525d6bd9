"""What ``fairseq-train`` builds from its flags, in this process."""

from fairseq import options, tasks
from fairseq.dataclass.utils import convert_namespace_to_omegaconf
from fairseq.optim import build_optimizer

import chinese_nlp_plugin
from chinese_nlp_plugin.corpora.preparation import prepared
from chinese_nlp_plugin.corpora.records import Report

chinese_nlp_plugin.register()

TAGGER = "--task=entity_tagging", "--arch=bert_bigru_mha_crf", "--criterion=crf_likelihood"
CORRECTOR = (
    *("--task=spelling_correction", "--arch=transformer_lse_plus"),
    "--criterion=spelling_cross_entropy",
)


class Training:
    """A task, its model and its criterion, for the given examples of each split."""

    def __init__(self, folder, *flags, **splits):
        job = "entities" if TAGGER[0] in flags else "spelling"
        prepared.write(folder / "data", job, splits, Report())
        arguments = [str(folder / "data"), "--optimizer=adam", "--max-tokens=512", *flags]
        args = options.parse_args_and_arch(options.get_training_parser(), arguments)
        self.cfg = convert_namespace_to_omegaconf(args)
        self.task = tasks.setup_task(self.cfg.task)
        self.model = self.task.build_model(self.cfg.model)
        self.criterion = self.task.build_criterion(self.cfg.criterion)
        for split in splits:
            self.task.load_dataset(split)

    @property
    def trained(self):
        return [parameter for parameter in self.model.parameters() if parameter.requires_grad]

    def backward(self, examples):
        """The loss, with its gradients left on the parameters."""
        self.model.zero_grad()
        sample, optimizer = (
            {"examples": examples},
            build_optimizer(self.cfg.optimizer, self.trained),
        )
        return self.task.train_step(sample, self.model, self.criterion, optimizer, 0)[0]

    def validate(self, examples):
        """The logged loss and counts."""
        self.model.eval()
        return self.task.valid_step({"examples": examples}, self.model, self.criterion)[2]
