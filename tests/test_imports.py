import grimp


def test_no_two_files_import_each_other():
    """Imports inside functions and those for type checking count too."""
    graph = grimp.build_graph("sublang", cache_dir=None)
    imports = {(a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)}
    assert imports
    assert not {(a, b) for a, b in imports if (b, a) in imports}
