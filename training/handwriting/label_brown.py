"""Tags the names, dates and amounts of the Brown corpus with spaCy's OntoNotes model, for `train-handwriting`.

python label_brown.py NLTK_DATA/corpora/brown CORPUS/brown/brown.tsv.gz
"""

import gzip
import re
import sys
from pathlib import Path

import spacy
import torch
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic

# Fiction, humour, essays, lore, hobbies, religion and reviews. The other training texts have news and learned prose.
GENRES = "klmnprgfedc"
# The model is slow, and a sentence with none of these Brown tags and none of these words has nothing for it to find.
NAMING_TAG = re.compile(r"^(np|nr|cd|od)|-tl")
TIME_WORD = re.compile(
    r"(day|week|weekend|fortnight|month|year|decade|hour|minute|night|morning|evening|afternoon|noon|dozen)s?"
    r"|centur(y|ies)|seconds|spring|summer|autumn|winter|half|daily|annual"
)
SPELLINGS = {"``": '"', "''": '"'}
CLOSING, OPENING = {"''", *".,;:!?)"}, {"``", "("}


def sentences_in(file):
    for line in file.read_text().splitlines():
        pairs = [tuple(token.rsplit("/", 1)) for token in line.split()]
        # The corpus writes "?", "!" and ";" twice.
        pairs = [pair for i, pair in enumerate(pairs) if not (i and pair == pairs[i - 1] and pair[1].startswith("."))]
        if pairs:
            yield pairs


def may_name(sentence):
    return any(NAMING_TAG.search(tag) or TIME_WORD.fullmatch(word.lower()) for word, tag in sentence)


def typeset(sentence):
    """The sentence as it would be printed, and where each word starts."""
    text, starts, before = "", [], "("
    for word, _ in sentence:
        text += "" if word in CLOSING or before in OPENING else " "
        starts.append(len(text))
        text += SPELLINGS.get(word, word)
        before = word
    return text, starts


def load_tagger():
    nlp = spacy.load("en_core_web_trf", enable=["transformer", "ner"])
    for node in nlp.get_pipe("transformer").model.walk():
        for shim in node.shims:
            # At a byte a weight it runs twice as fast on a CPU.
            quantize_dynamic(shim._model, {torch.nn.Linear: per_channel_dynamic_qconfig}, inplace=True)
    return nlp


def classes_in(nlp, sentences):
    """Each word's class, by sentence number. Sentences of like length share a batch, which saves padding."""
    asked = sorted((i for i, sentence in enumerate(sentences) if may_name(sentence)), key=lambda i: len(sentences[i]))
    set_out = [typeset(sentences[i]) for i in asked]
    documents = nlp.pipe((text for text, _ in set_out), batch_size=16)
    return {
        i: [document.char_span(start, start + 1, alignment_mode="expand")[0].ent_type_ or "O" for start in starts]
        for i, (_, starts), document in zip(asked, set_out, documents)
    }


def main(brown, target):
    nlp = load_tagger()
    with gzip.open(target, "wt") as out:
        for genre in GENRES:
            sentences = [s for file in sorted(Path(brown).glob(f"c{genre}[0-9][0-9]")) for s in sentences_in(file)]
            classes = classes_in(nlp, sentences)
            for i, sentence in enumerate(sentences):
                tags = classes.get(i, ["O"] * len(sentence))
                out.writelines(f"{word}\t{tag}\n" for (word, _), tag in zip(sentence, tags))
                out.write("\n")
            out.flush()
            print(f"{genre}: {len(sentences)} sentences, {len(classes)} shown to the model", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
