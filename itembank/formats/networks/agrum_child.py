"""A script, run in a process of its own: read a network with pyAgrum and write it as JSON."""

import json
import sys
from pathlib import Path
from typing import Any

_MOST_BYTES = 2 * 2**30


def described(path: str, most_values: int) -> dict[str, Any]:
    import pyagrum

    try:
        net = pyagrum.BayesNet()
        loaders = {".bif": net.loadBIF, ".net": net.loadNET, ".bifxml": net.loadBIFXML}
        warnings = loaders[Path(path).suffix](path)
    except Exception as error:  # pyAgrum's errors share no base class.
        return {"error": str(error)}
    # A table of the wrong size is only a warning to pyAgrum, which pads or cuts it.
    if warnings:
        return {"error": str(warnings)}
    tables = [net.cpt(id) for id in sorted(net.nodes())]
    if sum(table.domainSize() for table in tables) > most_values:
        return {"error": "its tables are too large"}
    # A table's array has its variables in reverse, so the node itself changes fastest.
    nodes = [
        {
            "id": table.names[0],
            "states": table.variable(0).labels(),
            "parents": table.names[:0:-1],
            "probabilities": table.toarray().ravel().tolist(),
        }
        for table in tables
    ]
    return {"nodes": nodes}


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_BYTES, _MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    Path(sys.argv[2]).write_text(json.dumps(described(sys.argv[1], int(sys.argv[3]))))
