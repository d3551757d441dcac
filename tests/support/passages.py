"""Model-written passages at known levels. The model was not fitted on them."""

from readladder.core.page import Page
from readladder.crawler.formats.plain import blocks_of

PHYSICS = {
    1: "Have you ever played with a magnet? Hold one near a paper clip. What happens? The clip "
    "jumps up and sticks to it! Now try a wooden block and a plastic spoon. They stay where "
    "they are. A magnet can only pull things that are made of iron or steel. Walk around your"
    " classroom with a friend. Find three things that stick to your magnet and three that do "
    "not. Draw them in your book.",
    3: "Acceleration tells us how quickly the velocity of an object changes. To calculate it, "
    "divide the change in velocity by the time taken. A car that goes from rest to 20 metres "
    "per second in 5 seconds has an acceleration of 4 metres per second squared. If the car "
    "slows down, its acceleration is in the opposite direction to its motion. On a graph of "
    "velocity against time, the slope of the line gives the acceleration, and the area under "
    "the line gives the displacement.",
    5: "A capacitor stores energy in the electric field between its plates. Its capacitance is "
    "defined as the ratio of the charge on either plate to the potential difference between "
    "them, and depends only on the geometry of the conductors and on the material that "
    "separates them. When a dielectric is inserted, its molecules become polarized, producing"
    " a field that partially cancels the original one. The voltage for a given charge is "
    "consequently reduced, and the capacitance increases by a factor known as the dielectric "
    "constant.",
    7: "We investigate the low-energy excitations of a frustrated antiferromagnet in the "
    "presence of anisotropic exchange. Integrating out the gapped fermionic modes yields an "
    "effective gauge theory whose renormalization group flow exhibits a nontrivial fixed "
    "point. We compute the dynamical correlation functions to leading order in a large-N "
    "expansion and find that the quasiparticle weight vanishes at the transition. Our results"
    " suggest that the continuum observed in inelastic neutron scattering reflects "
    "fractionalization rather than disorder, and they constrain the symmetry of the order "
    "parameter.",
}
SOCIETY = {
    1: "Long ago, there were no cars or buses. Most children walked to school, even in the snow."
    " Some schools had just one room and one teacher. Big children and little children sat "
    "together. They did not have much paper, so they wrote with chalk. After school they had "
    "to help at home. They fed the hens and carried water from the well. Would you like to "
    "live then? Ask your grandma what her school was like.",
    3: "By 1789 the French government was deeply in debt, and a poor harvest had doubled the "
    "price of bread. Most taxes were paid by peasants and workers, while the nobles and the "
    "church paid very little. When the king called a meeting to raise more money, the "
    "representatives of the common people demanded a written constitution. Crowds in Paris "
    "attacked a royal prison in July. Within four years the monarchy had been replaced by a "
    "republic.",
    5: "A firm in a competitive market maximizes profit by producing the quantity at which "
    "marginal cost equals price. When production imposes costs on third parties, however, the"
    " private cost understates the social cost, and the market yields more output than is "
    "efficient. Economists call this a negative externality. A tax equal to the external "
    "damage restores efficiency, although the division of its burden between consumers and "
    "producers depends on the relative elasticity of supply and demand.",
    7: "We estimate the effect of minimum wage increases on firm entry using a "
    "difference-in-differences design that exploits discontinuities at state borders. To "
    "address endogeneity arising from spatially correlated shocks, we construct an "
    "instrumental variable from federal legislation and include county-pair fixed effects. "
    "The estimates reveal substantial heterogeneity by labour market concentration, "
    "consistent with monopsonistic wage setting. Counterfactual simulations from a calibrated"
    " structural model indicate that reallocation toward more productive establishments "
    "attenuates the aggregate disemployment effect.",
}


def page(text, name="page"):
    return Page(name, "", blocks_of(text))
