"""Which validator a lexicon uses."""

import json
from pathlib import Path

from extraction.validation import model as numbers
from extraction.validation.feature_groups import FEATURE_GROUPS
from lexicon.access.models import Lexicon
from lexicon.errors import UserError
from lexicon.mining.models import Validator


def validator_in_use(lexicon: Lexicon, method: str) -> Validator | None:
    """None stands for the one that ships."""
    return lexicon.validators.filter(method=method, in_use=True).first()


def parameters_of(validator: Validator | None, method: str) -> numbers.Validator:
    return numbers.Validator.from_json(validator.parameters) if validator else numbers.shipped_validator(method)


def store_validator_file(lexicon: Lexicon, path: Path, method: str | None) -> Validator:
    """Keep it, though not in use, so that the runs that it scores can still be explained."""
    try:
        parameters = numbers.Validator.from_json(json.loads(path.read_bytes()))
        unknown = set(parameters.features).difference(*FEATURE_GROUPS[parameters.method].values())
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path}: not a validator written by `termloom train` ({error}).") from error
    if unknown:
        raise UserError(f"{path}: this release has no feature named {min(unknown)}.")
    if method and method != parameters.method:
        raise UserError(f"{path}: the validator is for --method {parameters.method}, not {method}.")
    return Validator.objects.create(lexicon=lexicon, method=parameters.method, parameters=parameters.to_json())
