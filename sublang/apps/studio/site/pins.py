"""What runs in the browser beside sublang, with the SHA-256 of each file as it is downloaded."""

PYODIDE = "pyodide@314.0.8"
PYODIDE_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
PYODIDE_FILES = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
WHEELS = {
    "anyascii==0.3.3": "f5ab5e53c8781a36b5a40e1296a0eeda2f48c649ef10c3921c1381b1d00dee7a",
    "attrs==25.4.0": "adcf7e2a1fb3b36ac48d97835bb6d8ade15b8dcce26aba8bf1d14847b57a3373",
    "charset-normalizer==3.5.3": "2e7fbd98443f28a5ed8004f0b058edcc4720a3d344adf007c0b7f1adbff2f59f",
    "click==8.5.1": "8bb5376d2006950386f8c6427613334a2acadc5f559cb80e638d00b4df957e37",
    "defusedxml==0.7.1": "a352e7e428770286cc899e2542b6cdaedb2b4953ff269a210103ec58f6198a61",
    "et-xmlfile==2.0.0": "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa",
    # The last without rpds-py, which has no wheel for Pyodide.
    "jsonschema==4.17.3": "a870ad254da1a8ca84b6a2905cac29d265f805acc57af304784962a2aa6508f6",
    # With any other than parser.pickle's, each page load builds the parser.
    "lark==1.3.1": "c629b661023a014c37da873b4ff58a817398d12635d3bbb2c5a03be7fe5d1e12",
    "openpyxl==3.1.5": "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2",
    "pathspec==1.1.1": "a00ce642f577bf7f473932318056212bc4f8bfdf53128c78bbd5af0b9b20b189",
    "pygments==2.21.1": "25abec17e464ad42ce80606a0f2f9d9097c59868e168ec41f28620c1d74f15e6",
    "pypdf==7.4.2": "50c057d2928b337757944aff50d9da4f72666381f9f94f3684f490f1380bd3f7",
    "pyrsistent==0.20.0": "c55acc4733aad6560a7f5f818466631f07efc001fd023f34a6c203f8b6df0f0b",
    "typst==0.15.2": "39f9320f7a07623e90b0a53cc5e913649cf381d2ff7e9293a5bc327831811a36",
    "wcwidth==0.9.6": "a1e564ff7fc57c735e8d798048c2be7ccad6f6e8caa5e2e44979ec56b98aa85c",
}  # fmt: skip
