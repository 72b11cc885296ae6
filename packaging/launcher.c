/* Runs "python -m fuzzy_workbench ARGUMENTS" in this process, which so keeps its name and icon. */
#include <stdlib.h>
#include <string.h>
__declspec(dllimport) int Py_Main(int, wchar_t **);

int wmain(int count, wchar_t **given) {
    wchar_t **words = calloc(count + 3, sizeof *words);
    words[0] = given[0], words[1] = L"-m", words[2] = L"fuzzy_workbench";
    memcpy(words + 3, given + 1, (count - 1) * sizeof *words);
    return Py_Main(count + 2, words);
}
