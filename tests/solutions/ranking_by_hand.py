"""A second solution to `ranking`, as it would be written in C: fixed arrays, and its own sort."""

n = int(input())
names, sums, order = [[""]] * 11, [0] * 11, [0] * 11
for i in range(1, n + 1):
    words = input().split()
    names[i], order[i] = [word[:20] for word in words[:4]], i
    for j in range(n):
        sums[int(words[4 + j])] += j + 1

for i in range(1, n):
    for j in range(i + 1, n + 1):
        a, b = order[i], order[j]
        if sums[a] > sums[b] or (sums[a] == sums[b] and a > b):
            order[i], order[j] = b, a

rank = 1
for i in range(1, n + 1):
    if i > 1 and sums[order[i]] != sums[order[i - 1]]:
        rank = i
    print(rank, *names[order[i]])
