# Sourced by the tagger's recipes that use all the public corpora.
#
#   CORPORA=DIR    where the converted corpora are kept, to share them (default: OUT/corpora)
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

tagger=(--task entity_tagging --arch bert_bigru_mha_crf --criterion crf_likelihood --nested)

# Bring the corpora to one convention, cut validation sets, and make up names.
convert_corpora() { # DATA OUT
    corpora=${CORPORA:-$2/corpora}
    [ -f "$corpora/names.jsonl" ] && return
    python "$examples/entities_corpora.py" "$1" "$corpora"
    python "$examples/entities_names.py" "$1/lexicons" "$corpora" "$corpora/names.jsonl"
}

# Label the text that a command prints with a model, unless that has been done.
teach() { # MODEL OUT-FILE COMMAND...
    [ -f "$2" ] && return
    "${@:3}" | python "$examples/entities/pseudo_label.py" "$1" "$corpora/held_out.txt" "$2.part"
    mv "$2.part" "$2" # Not reached if the command fails, so no short file is taken for whole.
}

# Score a model on each validation set. These are the figures to choose by.
score_validation() { # MODEL OUT
    python "$examples/entities_scores.py" "$1" "$corpora"/valid/*.jsonl | tee "$2/valid.score"
}

score_tests() { # MODEL DATA OUT
    python "$examples/entities_scores.py" "$1" "$2/entities/msra/msra_test_bio.txt" \
        "$2/entities/uner_gsdsimp/zh_gsdsimp-ud-dev.iob2" "$corpora"/test/*.jsonl |
        tee "$3/test.score"
}
