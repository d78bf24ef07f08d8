# Rates, prices and speed
proficiencies:
- id: unit_rates
  name: Find and use a unit rate
  stage: 6
  part_of: ratio
  standard: 6.RP.A.2
  usually_requires: [equivalent_ratios, fraction_as_division]
  claims: {yes: 'Can find the amount for one, and use it to find the amount for many.'}
  lesson: |
    A unit rate is the amount for **one**. "Per" means "for each".

    4 tickets cost €12. What do 7 tickets cost?

    | Tickets | 4 | 1 | 7 |
    |---|---|---|---|
    | Cost (€) | 12 | 3 | 21 |

    1. Divide to find one: $€12 \div 4 = €3$ per ticket.
    2. Multiply to find many: $7 \times €3 = €21$.
- id: best_buys
  name: Find the best buy
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.b
  usually_requires: [unit_rates, divide_decimals]
  claims: {yes: Can compare prices by finding the cost of the same amount.}
  lesson: |
    To compare packs, find the price of the **same amount** from each.

    4 pens cost €2. One pen costs $€2 \div 4 = €0.50$.

    6 pens cost €2.40. One pen costs $€2.40 \div 6 = €0.40$.

    The pack of 6 is the better buy, because each pen costs less.

    The biggest pack is not always the best buy. Nor is the cheapest pack.
- id: speed
  name: Work with speed, distance and time
  stage: 6
  part_of: ratio
  standard: 6.RP.A.3.b
  usually_requires: [unit_rates, time_problems]
  claims: {yes: 'Can find a speed, a distance or a time from the other two.'}
  lesson: |
    A speed of 40 km/h means 40 km in each hour.

    A bus goes 120 km in 3 hours. Each part of this bar is one hour.

    ```figure
    bar model
    bar 3 parts of 40 km
    total 120 km
    ```

    - Speed: $120 \div 3 = 40$ km/h
    - Distance: $40 \times 3 = 120$ km
    - Time: $120 \div 40 = 3$ hours

    An hour is 60 minutes. So 30 minutes is $\frac{1}{2}$ of an hour, and in that time the bus goes 20 km.
- id: rates_with_fractions
  name: Find a rate with fractions
  stage: 7
  part_of: ratio
  standard: 7.RP.A.1
  usually_requires: [unit_rates, divide_fractions]
  claims: {yes: Can find a unit rate when the amounts are fractions.}
  lesson: |
    Find a rate with fractions just as with whole numbers: divide. For km **per hour**, divide the km by the hours.

    Ana walks $\frac{3}{4}$ km in $\frac{1}{6}$ of an hour.

    $\frac{3}{4} \div \frac{1}{6} = \frac{3}{4} \times 6 = 4\frac{1}{2}$

    She walks $4\frac{1}{2}$ km per hour. This makes sense: in a whole hour she goes 6 times as far.

task_models:
- id: unit_rates_minute
  name: The amount per minute
  template:
    count: 10
    variables:
    - who, does, things from printer, prints, pages | machine, fills, bottles | robot, packs, boxes | baker, shapes, rolls
    - n in 3..9
    - r in 4..12
    task:
      observables:
      - parents: unit_rates
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: A [[who]] [[does]] [[n*r]] [[things]] in [[n]] minutes. How many [[things]] is that per minute?
          key: '[[r]]'
          hint: Per minute means in one minute. Share the [[things]] equally among the minutes.
          solution: $[[n*r]] \div [[n]] = [[r]]$ [[things]] per minute
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[n*r*n]]'
      feedback: There are fewer [[things]] in one minute than in [[n]] minutes. Divide.
    - name: subtracts instead of dividing
      answer: '[[n*r - n]]'
      feedback: You cannot take minutes away from [[things]]. Share the [[things]] into [[n]] equal groups.
    - name: divides the wrong way round
      answer: '[[1/r : number]]'
      feedback: That is the time for just one. Divide the [[things]] by the minutes.

- id: unit_rates_price
  name: The price of one unit
  template:
    count: 10
    variables:
    - goods, unit, one from rice, kg, kilogram | potatoes, kg, kilogram | ribbon, m, metre | rope, m, metre | juice, litres, litre
    - r, n from 0.5, 6 | 0.5, 14 | 0.75, 4 | 0.75, 12 | 0.8, 5 | 1.2, 5 | 0.6, 5 | 0.4, 15 | 1.25, 4 | 1.25, 8 | 2.5, 4 | 2.5, 6 | 1.5, 8 | 1.6, 5
    task:
      observables:
      - parents: unit_rates
        difficulty: medium
        question:
          type: number
          prompt: You pay €[[n*r]] for [[n]] [[unit]] of [[goods]]. What is the price per [[one]], in euros?
          key: '€[[r : money]]'
          hint: Will one [[one]] cost more or less than €1? Share the cost equally.
          solution: |
            Divide the cost by the number of [[one]]s.

            $€[[n*r]] \div [[n]] = €[[r : money]]$ per [[one]]
    misconceptions:
    - name: divides the wrong way round
      answer: '[[round(1/r, 2) : decimal]]'
      feedback: That is how much you get for €1. Divide the euros by the [[one]]s.
    - name: multiplies instead of dividing
      answer: '[[n*r*n]]'
      feedback: €[[n*r]] is the cost of all [[n]] [[unit]]. One [[one]] costs less, so divide.

- id: unit_rates_many
  name: Find one, then find many
  template:
    count: 10
    variables:
    - things, one, goods, unit, size from pancakes, pancake, milk, ml, 5 | rolls, roll, flour, g, 10 | bows, bow, ribbon, cm, 5 | candles, candle, wax, g, 10
    - n in 3..8
    - m in 3..12
    - s in 4..9
    - r = s*size
    conditions: ['m % n != 0', 'n % m != 0']
    task:
      observables:
      - parents: unit_rates
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: You need [[n*r]] [[unit]] of [[goods]] to make [[n]] [[things]]. How much do you need to make [[m]] [[things]]?
          key: '[[m*r]] [[unit]]'
          hint: First find how much you need for one [[one]].
          solution: |
            One [[one]] needs $[[n*r]] \div [[n]] = [[r]]$ [[unit]].

            So [[m]] [[things]] need $[[m]] \times [[r]] = [[m*r]]$ [[unit]].
    misconceptions:
    - name: adds instead of multiplying to scale
      answer: '[[n*r + m - n]]'
      feedback: Each [[one]] needs more than 1 [[unit]]. Find how much one needs, then multiply.
    - name: stops at the unit rate
      answer: '[[r]]'
      feedback: That is enough for one [[one]]. Now find the amount for [[m]].
    - name: does not find the unit rate first
      answer: '[[n*r*m]]'
      feedback: '[[n*r]] [[unit]] makes [[n]] [[things]], not one. Divide first.'

- id: best_buys_two
  name: The better of two packs
  template:
    count: 10
    variables:
    - things, one from notebooks, notebook | plants, plant | mugs, mug | towels, towel
    - a in 2..5
    - b in a + 1..9
    - p in 3..8
    - gap in -1, 1
    - q = p + gap
    conditions: ['b*q > a*p']
    task:
      observables:
      - parents: best_buys
        difficulty: easy
        question:
          type: number
          prompt: |
            Shop A sells [[a]] [[things]] for €[[a*p]].

            Shop B sells [[b]] [[things]] for €[[b*q]].

            Find the better buy. What does **one** [[one]] cost there?
          key: €[[min(p, q)]]
          hint: Find the price of one [[one]] in each shop.
          solution: |
            Shop A: $€[[a*p]] \div [[a]] = €[[p]]$ each

            Shop B: $€[[b*q]] \div [[b]] = €[[q]]$ each

            Shop [[if(p < q, "A", "B")]] is the better buy, at €[[min(p, q)]] each.
    misconceptions:
    - name: picks the higher unit price
      answer: '[[max(p, q)]]'
      feedback: That is the price of one in shop [[if(p < q, "B", "A")]]. Does one cost less in the other shop?
    - name: compares pack prices, not unit prices
      answer: '[[a*p]]'
      feedback: That is the price of [[a]] [[things]]. Divide to find the price of one in each shop.

- id: best_buys_three
  name: The best of three packs
  template:
    count: 10
    variables:
    - things from pencils | eggs | lemons | bread rolls | batteries
    - a, b, c from 2, 5, 10 | 3, 6, 10 | 4, 6, 10 | 4, 8, 12 | 3, 5, 8 | 4, 6, 9
    - low in 0.3..0.6 step 0.1
    - x, y, z from 0, 0.1, 0.05 | 0.1, 0, 0.05 | 0.2, 0, 0.1 | 0.1, 0.05, 0 | 0.05, 0.1, 0
    - p = low + x
    - q = low + y
    - r = low + z
    - best = if(x = 0, a, if(y = 0, b, c))
    conditions: ['a*p < b*q', 'b*q < c*r']
    task:
      observables:
      - parents: best_buys
        difficulty: medium
        question:
          type: choice
          prompt: |
            Which pack of [[things]] is the best buy?

            | Number in pack | Price |
            |---|---|
            | [[a]] | €[[a*p : 2dp]] |
            | [[b]] | €[[b*q : 2dp]] |
            | [[c]] | €[[c*r : 2dp]] |
          options: ['The pack of [[a]]', 'The pack of [[b]]', 'The pack of [[c]]']
          shuffle: no
          key: The pack of [[best]]
          hint: Find the price of one from each pack. It may help to work in cents.
          solution: |
            Find the price of one from each pack.

            - $€[[a*p : 2dp]] \div [[a]] = €[[p : 2dp]]$
            - $€[[b*q : 2dp]] \div [[b]] = €[[q : 2dp]]$
            - $€[[c*r : 2dp]] \div [[c]] = €[[r : 2dp]]$

            The lowest is €[[low : 2dp]], so the pack of [[best]] is the best buy.
    misconceptions:
    - name: compares pack prices, not unit prices
      answer: The pack of [[a]]
      when: best != a
      feedback: That pack costs least, but it also holds least. Compare the price of one.
    - name: assumes the biggest pack is the best buy
      answer: The pack of [[c]]
      when: best != c
      feedback: A bigger pack is not always a better buy. Compare the price of one.

- id: best_buys_saving
  name: The saving on a kilogram
  template:
    count: 10
    variables:
    - goods from nuts | raisins | seeds | dates
    - a, b from 200, 500 | 250, 500 | 200, 250 | 100, 250
    - p in 6..12
    - gap in -2, -1, 1, 2, 3
    - q = p - gap
    - small = p*a/1000
    - large = q*b/1000
    conditions: ['large > small']
    task:
      observables:
      - parents: best_buys
        difficulty: hard
        question:
          type: number
          prompt: |
            A [[a]] g bag of [[goods]] costs €[[small : money]]. A [[b]] g bag costs €[[large : money]].

            You need 1 kg, in bags of one size. How much do you save by choosing the better buy?
          key: €[[abs(gap)]]
          hint: 1 kg is 1000 g. How many bags of each size would you need?
          solution: |
            1 kg in small bags: $[[1000/a]] \times €[[small : money]] = €[[p]]$

            1 kg in large bags: $[[1000/b]] \times €[[large : money]] = €[[q]]$

            The [[if(p < q, "small", "large")]] bags save you $€[[max(p, q)]] - €[[min(p, q)]] = €[[abs(gap)]]$.
    misconceptions:
    - name: compares pack prices, not unit prices
      answer: '[[large - small : money]]'
      feedback: The two bags hold different amounts. Find the cost of 1 kg with each size.
    - name: mixes up the saving and the price
      answer: '[[min(p, q)]]'
      feedback: That is the better price for 1 kg. How much less is it than the other?

- id: speed_find
  name: Find the speed
  template:
    count: 10
    variables:
    - who, low, size from cyclist, 12, 1 | bus, 40, 5 | train, 70, 10 | ferry, 20, 2
    - s in 0..5
    - v = low + s*size
    - t in 2..5
    task:
      observables:
      - parents: speed
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: A [[who]] goes [[v*t]] km in [[t]] hours at a steady speed. Find the speed in km/h.
          key: '[[v]] km/h'
          hint: How far does the [[who]] go in one hour?
          solution: |
            Divide the distance by the time.

            $[[v*t]] \div [[t]] = [[v]]$ km/h
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[v*t*t]]'
      feedback: Speed is the distance in one hour. That is less than the distance in [[t]] hours, so divide.
    - name: divides the wrong way round
      answer: '[[1/v : number]]'
      feedback: The unit km/h means kilometres for each hour. Divide the kilometres by the hours.

- id: speed_time
  name: Find the time
  template:
    count: 10
    variables:
    - who, does, low from dog, runs, 5 | bird, flies, 8 | dolphin, swims, 4 | horse, runs, 9
    - v in low..low + 3
    - t in 12, 15, 20, 25, 30, 40, 50
    task:
      observables:
      - parents: speed
        difficulty: medium
        question:
          type: number
          form: whole_number
          prompt: A [[who]] [[does]] at [[v]] metres per second. How many seconds does it take to go [[v*t]] m?
          key: '[[t]] seconds'
          hint: It goes [[v]] m in each second. How many lots of [[v]] m are there in the whole distance?
          solution: |
            Divide the distance by the speed.

            $[[v*t]] \div [[v]] = [[t]]$ seconds
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[v*t*v]]'
      feedback: Each second takes it [[v]] m further. Divide to count the seconds.
    - name: divides the wrong way round
      answer: '[[1/t : number]]'
      feedback: That is less than one second. Divide the distance by the speed.

- id: speed_minutes
  name: Distance in hours and minutes
  template:
    count: 10
    variables:
    - who, low, high from bus, 40, 72 | train, 80, 120 | ferry, 20, 40 | lorry, 48, 80
    - h in 1..2
    - m, parts from 30, 2 | 15, 4 | 20, 3 | 45, 4 | 40, 3
    - s in ceil(low/(2*parts))..floor(high/(2*parts))
    - v = 2*parts*s
    task:
      observables:
      - parents: speed
        difficulty: hard
        question:
          type: number
          form: whole_number
          prompt: A [[who]] travels at [[v]] km/h. How far does it go in [[h]] [[plural(h, "hour", "hours")]] [[m]] minutes?
          key: '[[v*(h + m/60)]] km'
          hint: What fraction of an hour is [[m]] minutes?
          solution: |
            In [[h]] [[plural(h, "hour", "hours")]] it goes [[v*h]] km.

            [[m]] minutes is $[[m/60 : tex]]$ of an hour, and $[[m/60 : tex]] \times [[v]] = [[v*m/60]]$ km.

            $[[v*h]] + [[v*m/60]] = [[v*(h + m/60)]]$ km
    misconceptions:
    - name: counts time in hundreds, not sixties
      answer: '[[v*(h + m/100) : decimal]]'
      feedback: 'An hour has 60 minutes, so [[m]] minutes is not [[m/100 : 2dp]] of an hour.'
    - name: uses minutes as if they were hours
      answer: '[[v*(60*h + m)]]'
      feedback: It goes [[v]] km in each hour, not in each minute. Write the time in hours.
    - name: adds the minutes to the distance
      answer: '[[v*h + m]]'
      when: v != 60
      feedback: Minutes are not kilometres. Find how far it goes in [[m]] minutes, then add.

- id: rates_with_fractions_hour
  name: Rate from a fraction of an hour
  template:
    count: 10
    variables:
    - who, does, things from cyclist, rides, km | pupil, reads, pages | baker, ices, cakes | gardener, plants, flowers
    - d in 2..6
    - n in 3..9
    conditions: ['things != "km" or n*d <= 30']
    task:
      observables:
      - parents: rates_with_fractions
        difficulty: easy
        question:
          type: number
          form: whole_number
          prompt: |
            A [[who]] [[does]] [[n]] [[things]] in $\frac{1}{[[d]]}$ of an hour. How many [[things]] is that per hour?

            ```figure
            bar model
            bar [[n]], [[d - 1]] parts of [[n]] hidden
            total 1 hour
            ```
          key: '[[n*d]]'
          hint: How many times does $\frac{1}{[[d]]}$ of an hour fit into one hour?
          solution: |
            One hour is [[d]] times as long.

            $[[n]] \div \frac{1}{[[d]]} = [[n]] \times [[d]] = [[n*d]]$ [[things]] per hour
    misconceptions:
    - name: multiplies instead of dividing
      answer: '[[n/d : number]]'
      feedback: That is $\frac{1}{[[d]]}$ of [[n]]. A whole hour is longer, so the answer is more than [[n]].
    - name: divides the wrong way round
      answer: '[[1/(n*d)]]'
      feedback: For [[things]] per hour, divide the [[things]] by the hours.

- id: rates_with_fractions_both
  name: Rate from two fractions
  template:
    count: 10
    variables:
    - story, whole, unit from of paint covers, wall, litre | of water fills, jug, litre | of rice fills, jar, kilogram | of soil fills, pot, kilogram
    - a in 1/2, 1/3, 2/3, 1/4, 3/4, 2/5, 3/5
    - b in 1/3, 2/3, 1/4, 3/4, 2/5, 3/5, 3/8
    conditions: ['denominator(a) != denominator(b)', 'denominator(a/b) <= 10']
    task:
      observables:
      - parents: rates_with_fractions
        difficulty: medium
        question:
          type: number
          prompt: |
            $[[a : tex]]$ of a [[unit]] [[story]] $[[b : tex]]$ of a [[whole]].

            How many [[unit]]s is that per [[whole]]? Do not round.
          key: '[[a/b]]'
          hint: You want [[unit]]s per [[whole]]. Which fraction should you divide by?
          solution: |
            Divide the [[unit]]s by the fraction of the [[whole]].

            $[[a : tex]] \div [[b : tex]] = [[a : tex]] \times [[1/b : tex]] = [[a/b : tex]]$
    misconceptions:
    - name: divides the wrong way round
      answer: '[[b/a]]'
      feedback: That is [[whole]]s per [[unit]]. Start with the [[unit]]s, and divide by the other fraction.
    - name: multiplies instead of dividing
      answer: '[[a*b]]'
      feedback: 'A whole [[whole]] needs more than part of one does. Divide by $[[b : tex]]$.'

- id: rates_with_fractions_mixed
  name: Find a rate from a mixed number, and use it
  template:
    count: 10
    variables:
    - who from walker | canoe | camel | boat
    - t in 1/2, 3/4, 2/3, 1/3, 1/4
    - v in 3..6 step 1/2
    - d = v*t
    - h in 2..4
    conditions: ['d > 1', 'denominator(d) > 1', 'denominator(d) <= 4']
    task:
      observables:
      - parents: rates_with_fractions
        difficulty: hard
        question:
          type: number
          prompt: |
            A [[who]] goes $[[d : mixed_tex]]$ km in $[[t : tex]]$ of an hour.

            At this speed, how far does the [[who]] go in [[h]] hours?
          key: '[[v*h : decimal]] km'
          hint: First find the distance in one hour. Write the mixed number as an improper fraction.
          solution: |
            In one hour: $[[d : tex]] \div [[t : tex]] = [[d : tex]] \times [[1/t : tex]] = [[v : mixed_tex]]$ km

            In [[h]] hours: $[[h]] \times [[v : mixed_tex]] = [[v*h : mixed_tex]]$ km
    misconceptions:
    - name: stops at the unit rate
      answer: '[[v : decimal]]'
      feedback: That is the distance in one hour. Now find it for [[h]] hours.
    - name: does not find the unit rate first
      answer: '[[d*h : number]]'
      feedback: '$[[d : mixed_tex]]$ km takes less than an hour. Find the distance in a whole hour first.'
    - name: multiplies instead of dividing
      answer: '[[d*t*h : number]]'
      feedback: 'Divide by $[[t : tex]]$ to find the distance in one hour.'
