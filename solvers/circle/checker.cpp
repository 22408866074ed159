// A checker for Hidden Circular Permutation, for use on another judge. It is plain C++11.
//
//                                                           accepted  wrong  no verdict
//   testlib  checker INPUT OUTPUT ANSWER [REPORT]                  0      1           3
//   Kattis   checker INPUT ANSWER FEEDBACK_DIR < OUTPUT           42     43           3
//   HUSTOJ   checker INPUT ANSWER OUTPUT                           0      3           3
//
// We cannot tell HUSTOJ's call from testlib's, so we check both the output and the answer.
// The message goes to REPORT or FEEDBACK_DIR/judgemessage.txt, or else to standard error.
// Like testlib's messages, it starts with "ok ", "wrong answer " or "FAIL ". Hydro reads only
// that start. Each case takes O(n^2) time, and O(n^2) bits of memory.
#include <sys/stat.h>

#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

using std::string;
using std::to_string;
using Sets = std::vector<std::vector<bool>>;  // sets[i][v] says whether S_i holds v

const int MAX_CASES = 10000;
const int MAX_N = 5000;
const int NO_VERDICT = 3;
std::ofstream report;

[[noreturn]] void finish(int status, const string &message) {
    (report.is_open() ? report : std::cerr) << message << std::endl;
    std::exit(status);
}

void open_file(std::ifstream &file, const string &path) {
    file.open(path, std::ios::binary);
    if (!file) finish(NO_VERDICT, "FAIL Cannot open " + path);
}

int read_number(std::istream &input, int most) {
    int number;
    if (input >> number && 1 <= number && number <= most) return number;
    finish(NO_VERDICT, "FAIL Bad input: expected a number from 1 to " + to_string(most) + ".");
}

std::vector<Sets> read_cases(std::istream &input) {
    std::vector<Sets> cases(read_number(input, MAX_CASES));
    for (Sets &sets : cases) {
        int n = read_number(input, MAX_N);
        sets.resize(n + 1);
        for (int i = 2; i <= n; i++) {
            sets[i].resize(n + 1);
            for (int k = 1; k < i; k++) sets[i][read_number(input, n)] = true;
        }
    }
    char extra;
    if (input >> extra) finish(NO_VERDICT, "FAIL Bad input: it has extra text after its last case.");
    return cases;
}

// Read the next word, up to 9 characters, with "?" for each character that is not printable.
// Return an empty string at the end of the text.
string read_word(std::istream &text) {
    string word;
    text >> std::setw(9) >> word;
    for (char &c : word)
        if (c < '!' || c > '~') c = '?';
    return word;
}

// Read the n values of one case. Return their mistake, or "" if they match every set.
string mistake_in_case(const Sets &sets, std::istream &text) {
    int n = sets.size() - 1;
    std::vector<int> order(n), position(n + 1, -1);
    for (int at = 0; at < n; at++) {
        string word = read_word(text);
        if (word.empty()) return "the value at position " + to_string(at + 1) + " is missing.";
        int value = std::atoi(word.c_str());
        if (value < 1 || value > n || word != to_string(value))  // so 01 and +1 are wrong too
            return "expected a value from 1 to " + to_string(n) + ", but found \"" + word + "\".";
        if (position[value] >= 0) return "the value " + word + " appears twice.";
        order[at] = value;
        position[value] = at;
    }
    // S_i has only i - 1 values. If it holds the i - 1 that follow i, it holds no others.
    for (int i = 2; i <= n; i++)
        for (int k = 1; k < i; k++) {
            int value = order[(position[i] + k) % n];
            if (!sets[i][value])
                return "the value " + to_string(value) + " comes too soon after " + to_string(i) +
                       ". It is not in the set S_" + to_string(i) + ".";
        }
    return "";
}

// Read a whole output. Return its first mistake, or "" if it is right.
string mistake_in(const std::vector<Sets> &cases, std::istream &text) {
    if (text.peek() == 0xEF) {  // Some runtimes print a byte order mark (EF BB BF) first.
        text.get();
        if (text.get() != 0xBB || text.get() != 0xBF) return "The first word is not a number.";
    }
    for (size_t k = 0; k < cases.size(); k++) {
        string mistake = mistake_in_case(cases[k], text);
        if (!mistake.empty()) return "Case " + to_string(k + 1) + ": " + mistake;
    }
    string extra = read_word(text);
    return extra.empty() ? "" : "Extra text after the last case: \"" + extra + "\".";
}

// Return the arguments that are paths. Skip testlib's options --testset NAME and --group NAME.
std::vector<string> paths_among(int argc, char **argv) {
    std::vector<string> paths;
    for (int k = 1; k < argc; k++) {
        string argument = argv[k];
        if (argument == "--testset" || argument == "--group") k++;
        else paths.push_back(argument);
    }
    return paths;
}

int main(int argc, char **argv) {
    std::vector<string> paths = paths_among(argc, argv);
    if (paths.size() < 3)
        finish(NO_VERDICT, "FAIL Usage: checker INPUT OUTPUT ANSWER\n"
                           "        or: checker INPUT ANSWER FEEDBACK_DIR < OUTPUT");
    // Only Kattis passes a folder as the third path.
    struct stat third;
    bool kattis = stat(paths[2].c_str(), &third) == 0 && (third.st_mode & S_IFMT) == S_IFDIR;
    if (kattis) report.open(paths[2] + "/judgemessage.txt");
    else if (paths.size() > 3) report.open(paths[3]);

    std::ifstream input, answer, output;
    open_file(input, paths[0]);
    open_file(answer, paths[kattis ? 1 : 2]);
    if (!kattis) open_file(output, paths[1]);
    std::vector<Sets> cases = read_cases(input);

    // A wrong or empty answer file means that the test is broken, or that the file is really the
    // output, because HUSTOJ passes the output last. Either way we must not accept.
    string mistake = mistake_in(cases, answer);
    if (!mistake.empty())
        finish(NO_VERDICT, "FAIL The file given as the answer is wrong. " + mistake);
    mistake = mistake_in(cases, kattis ? std::cin : output);
    if (!mistake.empty()) finish(kattis ? 43 : 1, "wrong answer " + mistake);
    finish(kattis ? 42 : 0, "ok The output matches every set.");
}
