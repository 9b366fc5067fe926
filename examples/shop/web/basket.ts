import { submitOrder } from "./client";
import { formatCents } from "./money";

export class Basket {
  private items: Record<string, number> = {};

  add(sku: string): void {
    this.items[sku] = (this.items[sku] ?? 0) + 1;
  }

  async pay(token: string): Promise<string> {
    const order = await submitOrder(this.items, token);
    this.items = {};
    return `Order ${order.id} is paid: ${formatCents(order.totalCents)}`;
  }
}
