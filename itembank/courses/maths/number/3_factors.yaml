# Factors, multiples and primes.
proficiencies:
- id: factors_multiples
  name: Find factors and multiples
  stage: 4
  part_of: number
  standard: 4.OA.B.4
  usually_requires: [divide_by_digit]
  claims: {yes: Can find multiples of a number and all the factors of a number up to 100.}
  lesson: |
    The **multiples** of a number are its times table. The multiples of 12 are 12, 24, 36, 48 and so on.

    A **factor** divides a number with nothing left over. Find factors in pairs, starting from 1.

    $1 \times 12 = 12$
    $2 \times 6 = 12$
    $3 \times 4 = 12$

    Next is 4, which we have already, so stop.

    The factors of 12 are 1, 2, 3, 4, 6 and 12.
- id: primes
  name: Spot prime numbers
  stage: 4
  part_of: number
  standard: 4.OA.B.4
  usually_requires: [factors_multiples]
  claims: {yes: Can tell whether a number up to 100 is prime.}
  lesson: |
    A **prime** number has exactly two factors: 1 and itself. The first primes are 2, 3, 5, 7 and 11.

    A number with more factors is **composite**. The number 1 has only one factor, so it is not prime.

    To test a number from 10 to 100, try dividing it by 2, 3, 5 and 7.

    Is 39 prime? No, because $3 \times 13 = 39$.

    Is 41 prime? Yes, because none of 2, 3, 5 and 7 is a factor.
- id: common_factors
  name: Find the highest common factor
  stage: 6
  part_of: number
  standard: 6.NS.B.4
  usually_requires: [factors_multiples]
  claims: {yes: Can find the highest common factor of two numbers and use it in problems.}
  lesson: |
    A common factor of two numbers divides both. The biggest is the **highest common factor** (HCF), or greatest common factor.

    Find the HCF of 12 and 18.

    Factors of 12: **1**, **2**, **3**, 4, **6**, 12
    Factors of 18: **1**, **2**, **3**, **6**, 9, 18

    The highest number in both lists is **6**.
- id: common_multiples
  name: Find the lowest common multiple
  stage: 6
  part_of: number
  standard: 6.NS.B.4
  usually_requires: [factors_multiples]
  claims: {yes: Can find the lowest common multiple of two numbers and use it in problems.}
  lesson: |
    A common multiple of two numbers is in both times tables. The first is the **lowest common multiple** (LCM), or least common multiple.

    Find the LCM of 6 and 8.

    Multiples of 6: 6, 12, 18, **24**, 30
    Multiples of 8: 8, 16, **24**, 32

    The LCM is **24**.

    $6 \times 8 = 48$ is a common multiple too, but it is not the lowest.

task_models:
- id: factors_multiples_next
  name: Find the next multiple
  template:
    count: 10
    variables: ['k in 3, 4, 6, 7, 8, 9', 'n in 20..10 * k step 5', 'times = ceil(n / k)']
    conditions: ['n % k > 0']
    task:
      observables:
      - parents: factors_multiples
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: What is the first multiple of [[k]] that is greater than [[n]]?
          key: '[[k * times]]'
          hint: Say the [[k]] times table until you pass [[n]].
          solution: |
            $[[times - 1]] \times [[k]] = [[k * (times - 1)]]$, which is less than [[n]].

            The next multiple is $[[times]] \times [[k]] = [[k * times]]$.
    misconceptions:
    - name: counts on from a number that is not a multiple
      answer: '[[n + k]]'
      feedback: '[[n]] is not in the [[k]] times table, so [[n + k]] is not either. Count in [[k]]s from 0.'
    - name: mixes up factors and multiples
      answer: '[[times]]'
      feedback: That is the number to multiply by. The multiple is what you get.

- id: factors_multiples_missing
  name: Find the missing factor
  template:
    count: 10
    variables:
    - n in 18, 20, 24, 28, 30, 32, 40, 42, 44, 45, 50, 54, 56
    - all = factors(n)
    - at in count(all) / 2 + 1..count(all) - 1
    - missing = item(all, at)
    # The missing factor is turned into a second 1, which `distinct` drops.
    - shown = distinct(all - (missing - 1) * (all >= missing) * (all <= missing))
    task:
      observables:
      - parents: factors_multiples
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            One factor of [[n]] is missing from this list. What is it?

            [[shown]]
          key: '[[missing]]'
          hint: Put the factors in pairs that multiply to make [[n]]. One has no partner. What should its partner be?
          solution: |
            Factors come in pairs, such as $1 \times [[n]]$. In the list, [[n / missing]] has no partner.

            $[[n / missing]] \times [[missing]] = [[n]]$, so the missing factor is [[missing]].
    misconceptions:
    - name: mixes up factors and multiples
      answer: '[[2 * n]]'
      feedback: That is a multiple of [[n]]. A factor divides into [[n]], so it cannot be bigger.
    - name: gives the wrong factor of a pair
      answer: '[[n / missing]]'
      feedback: That one is in the list already. What do you multiply it by to make [[n]]?

- id: factors_multiples_count
  name: Count all the factors
  template:
    count: 10
    variables:
    - n in 16, 24, 28, 30, 32, 36, 40, 42, 45, 48, 54, 64, 81, 100
    - all = factors(n)
    - total = count(all)
    task:
      observables:
      - parents: factors_multiples
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: How many different factors does [[n]] have?
          key: '[[total]]'
          hint: Try dividing by 1, 2, 3 and so on. Write down both numbers of each pair.
          solution: |
            Find pairs, from $1 \times [[n]]$ to $[[item(all, ceil(total / 2))]] \times [[n / item(all, ceil(total / 2))]]$.

            The factors are [[all]].

            There are [[total]] of them.
    misconceptions:
    - name: forgets that 1 and the number are factors
      answer: '[[total - 2]]'
      feedback: You are missing two. Did you count 1 and [[n]]? Check each pair.
    - name: counts pairs instead of factors
      answer: '[[ceil(total / 2)]]'
      when: total > 5
      feedback: That is the number of pairs. Count every different number in them.
    - name: counts a repeated factor twice
      answer: '[[total + 1]]'
      when: total % 2 = 1
      feedback: One pair has the same number twice. Count that number only once.

- id: primes_pick
  name: Pick out the prime
  template:
    count: 10
    variables:
    - p in 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47
    - odd in 9, 15, 21, 25, 27, 33, 35, 39, 45, 49
    - even in 10..48 step 2
    - f = min(prime_factors(odd))
    - shown in 4 different draws of list(1, p, odd, even)
    task:
      observables:
      - parents: primes
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            Which of these numbers is prime? Type it.

            [[shown]]
          key: '[[p]]'
          hint: A prime has exactly two factors. Cross out any number that has more, or fewer.
          solution: |
            1 has only one factor.
            $[[even]] = 2 \times [[even / 2]]$
            $[[odd]] = [[f]] \times [[odd / f]]$

            The only factors of [[p]] are 1 and [[p]], so it is prime.
    misconceptions:
    - name: thinks that 1 is prime
      answer: '1'
      feedback: A prime has exactly two factors. The number 1 has only one.
    - &odd_is_prime
      name: takes any odd number to be prime
      answer: '[[odd]]'
      feedback: '[[odd]] is odd, but it is not prime: $[[f]] \times [[odd / f]] = [[odd]]$.'

- id: primes_next
  name: Find the nearest prime above or below
  template:
    count: 10
    variables:
    - p in 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97
    - way, end, side, counting from 1, smallest, greater, up | -1, greatest, less, down
    - gap in 3, 4
    - n = p - way * gap
    - odd = p - 2 * way
    - f = min(prime_factors(odd))
    conditions: ['not is_prime(odd)', 'n <= 100']
    task:
      observables:
      - parents: primes
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: What is the [[end]] prime number that is [[side]] than [[n]]?
          key: '[[p]]'
          hint: Count [[counting]] from [[n]]. Try dividing each number by 2, 3, 5 and 7.
          solution: |
            Count [[counting]] from [[n]]. Skip the even numbers, as 2 divides them.

            $[[odd]] = [[f]] \times [[odd / f]]$, so it is not prime.

            None of 2, 3, 5 and 7 divides [[p]], so [[p]] is prime.
    misconceptions: [*odd_is_prime]

- id: primes_factor
  name: Find the greatest prime factor
  template:
    count: 10
    variables:
    - a, b from 2, 2 | 2, 3 | 3, 3 | 2, 5
    - p in 5, 7, 11, 13, 17, 19
    - n = a * b * p
    conditions: ['n < 100', 'p > b']
    task:
      observables:
      - parents: primes
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            I am a prime number. I am also a factor of [[n]].

            What is the greatest number that I could be?
          key: '[[p]]'
          hint: List the factors of [[n]]. Then look for the ones that are prime.
          solution: |
            The factors of [[n]] are [[factors(n)]].

            Only [[join(distinct(a, b), ", ")]] and [[p]] are prime. The greatest is [[p]].
    misconceptions:
    - name: gives a factor that is not prime
      answer: '[[b * p]]'
      feedback: That is a factor of [[n]], but it is not prime, since [[b]] divides it.
    - name: stops at the first prime factor
      answer: '[[a]]'
      feedback: That is a prime factor of [[n]], but there is a greater one.

- id: common_factors_pair
  name: Highest common factor of two numbers
  template:
    count: 10
    variables:
    - g in 4, 6, 8, 9, 10
    - m in 2..4
    - n in m + 1..5
    - a = g * m
    - b = g * n
    - f = min(prime_factors(g))
    conditions: ['gcd(m, n) = 1']
    task:
      observables:
      - parents: common_factors
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: Find the highest common factor of [[a]] and [[b]].
          key: '[[g]]'
          hint: List the factors of each number. Which are in both lists?
          solution: |
            Factors of [[a]]: [[factors(a)]]

            Factors of [[b]]: [[factors(b)]]

            The highest number in both lists is [[g]].
    misconceptions:
    - &small_factor
      name: uses a common factor that is not the highest
      answer: '[[f]]'
      feedback: '[[f]] does divide both numbers, but so does a bigger number.'
    - &middle_factor
      name: uses a common factor that is not the highest
      answer: '[[g / f]]'
      when: g != f * f
      feedback: '[[g / f]] does divide both numbers, but so does a bigger number.'
    - &multiple_for_factor
      name: mixes up factors and multiples
      answer: '[[lcm(a, b)]]'
      feedback: That is a multiple of both numbers. You need a number that divides into both.

- id: common_factors_pieces
  name: Cut two lengths into equal pieces
  template:
    count: 10
    variables:
    - g in 6, 8, 12, 14, 15, 16, 18
    - m in 2..5
    - n in m + 2..7
    - a = g * m
    - b = g * n
    - f = min(prime_factors(g))
    - things from ribbons | ropes | wires | sticks
    conditions: ['gcd(m, n) = 1', 'b <= 100']
    task:
      observables:
      - parents: common_factors
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            Two [[things]] are [[a]] cm and [[b]] cm long. Both are cut into pieces, all of the same length, with nothing left over.

            What is the longest that each piece can be?
          key: '[[g]] cm'
          hint: The length of a piece must divide into [[a]] and into [[b]].
          solution: |
            Factors of [[a]]: [[factors(a)]]

            Factors of [[b]]: [[factors(b)]]

            The highest common factor is [[g]], so each piece is [[g]] cm long.
    misconceptions: [*small_factor, *middle_factor, *multiple_for_factor]

- id: common_factors_bags
  name: Make as many equal bags as possible
  template:
    count: 10
    variables:
    - g in 6, 8, 12, 14, 15, 16, 18
    - m in 2..7
    - n in 2..7
    - a = g * m
    - b = g * n
    - f = min(prime_factors(g))
    - first, second from apples, pears | pens, pencils | red beads, blue beads | stickers, badges
    conditions: ['gcd(m, n) = 1', 'max(a, b) <= 100']
    task:
      observables:
      - parents: common_factors
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            You have [[a]] [[first]] and [[b]] [[second]]. You use them all to fill as many bags as you can. Every bag must be the same.

            How many **[[first]]** are in each bag?
          key: '[[m]]'
          hint: First find the number of bags. It must divide into both numbers.
          solution: |
            The highest common factor of [[a]] and [[b]] is [[g]], so there are [[g]] bags.

            Each has $[[a]] \div [[g]] = [[m]]$ [[first]].
    misconceptions:
    - name: stops before the last step
      answer: '[[g]]'
      feedback: That is the number of bags. Now share the [[first]] between them.
    - name: uses a common factor that is not the highest
      answer: '[[m * f]]'
      feedback: That fills [[g / f]] bags. You can fill more bags than that.

- id: common_multiples_pair
  name: Lowest common multiple of two numbers
  template:
    count: 10
    variables:
    - a, b from 4, 6 | 4, 10 | 6, 9 | 6, 10 | 8, 10 | 8, 12 | 9, 12 | 10, 12 | 4, 12 | 3, 9 | 3, 5 | 4, 7
    - both = lcm(a, b)
    task:
      observables:
      - parents: common_multiples
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: Find the lowest common multiple of [[a]] and [[b]].
          key: '[[both]]'
          hint: Go through the [[b]] times table. Stop at the first number that is also in the [[a]] times table.
          solution: |
            Multiples of [[a]]: [[sequence(a, a, both / a + 1)]]

            Multiples of [[b]]: [[sequence(b, b, both / b + 1)]]

            The lowest number in both lists is [[both]].
    misconceptions:
    - &not_lowest
      name: uses a common multiple that is not the lowest
      answer: '[[a * b]]'
      when: gcd(a, b) > 1
      feedback: $[[a]] \times [[b]]$ is a multiple of both numbers, but there is a lower one.
    - &factor_for_multiple
      name: mixes up factors and multiples
      answer: '[[gcd(a, b)]]'
      feedback: That is a factor of both numbers. You need a number that is in both times tables.

- id: common_multiples_together
  name: When do they next happen together?
  template:
    count: 10
    variables:
    - a, b from 4, 10 | 6, 8 | 6, 9 | 6, 10 | 8, 10 | 8, 12 | 9, 12 | 10, 12 | 10, 15 | 12, 15 | 6, 15 | 15, 20
    - both = lcm(a, b)
    - one, other, verb, unit from light flashes, flashes, flash, seconds | bell rings, rings, ring, minutes | bus leaves, leaves, leave, minutes
    task:
      observables:
      - parents: common_multiples
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: |
            One [[one]] every [[a]] [[unit]]. Another [[other]] every [[b]] [[unit]]. They [[verb]] together now.

            After how many [[unit]] will they next [[verb]] together?
          key: '[[both]] [[unit]]'
          hint: List the times for each one. Look for a time that is in both lists.
          solution: |
            The first: [[sequence(a, a, both / a)]]

            The second: [[sequence(b, b, both / b)]]

            They next [[verb]] together after [[both]] [[unit]].
    misconceptions:
    - *not_lowest
    - *factor_for_multiple
    - name: adds instead of finding a common multiple
      answer: '[[a + b]]'
      feedback: The time must be a multiple of [[a]] and also a multiple of [[b]].

- id: common_multiples_packs
  name: Buy packs so that none is left over
  template:
    count: 10
    variables:
    - a in 4, 6, 8, 9, 10, 12
    - b in 4, 6, 8, 9, 10, 12
    - both = lcm(a, b)
    - first, second from cups, plates | cards, envelopes | nuts, bolts | forks, spoons
    conditions: ['gcd(a, b) > 1', 'both > max(a, b)']
    task:
      observables:
      - parents: common_multiples
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: |
            [[first : capital]] come in packs of [[a]]. [[second : capital]] come in packs of [[b]]. You need the same number of [[first]] as [[second]], and buy as few as you can.

            How many packs of [[first]] do you buy?
          key: '[[both / a]]'
          hint: First find how many [[first]] you will have. That number is in both times tables.
          solution: |
            The lowest common multiple of [[a]] and [[b]] is [[both]], so buy [[both]] of each.

            That is $[[both]] \div [[a]] = [[both / a]]$ packs of [[first]].
    misconceptions:
    - name: stops before the last step
      answer: '[[both]]'
      feedback: That is the number of [[first]]. How many packs is that?
    - name: uses a common multiple that is not the lowest
      answer: '[[b]]'
      feedback: That gives [[a * b]] of each. You can make them match with fewer.
    - name: answers for the other part
      answer: '[[both / b]]'
      feedback: That is the number of packs of [[second]]. The question asks about [[first]].
